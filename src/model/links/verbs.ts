// Words in many languages. They only add to the signs that hold in every language.
// The words of a phrase are written together, and accents do not count.

/** These name an action wherever they lead a command. */
export const plainVerbs = `
  delete remove destroy erase purge wipe discard revoke terminate uninstall truncate rollback revert
  undo undelete restore unsubscribe subscribe unfollow unwatch unstar unlike unblock unban unlock
  unpin unlink unpublish unarchive unassign unfriend publish approve unapprove reject decline cancel
  activate deactivate reactivate enable disable suspend toggle dismiss reopen restart reboot shutdown
  resend regenerate upvote downvote impersonate disconnect withdraw markread markasread markallread
  markallasread markunread markasunread markaspaid markasdone markasspam markpatrolled addtocart
  addtobasket addtowishlist addtofavorites buynow paynow placeorder empty clear flush reset readall
  setstatus setstate makeadmin movetotrash closeaccount accountclose optout turnoff turnon makedefault setdefault
  löschen loeschen lösche entfernen stornieren kündigen kuendigen abbestellen abonnieren aktivieren
  deaktivieren sperren entsperren freigeben genehmigen ablehnen zurücksetzen zuruecksetzen leeren
  archivieren veröffentlichen widerrufen wiederherstellen verwerfen rückgängig indenwarenkorb
  alsgelesen
  supprimer supprimez effacer retirer enlever annuler résilier désabonner désinscrire activer
  désactiver bloquer débloquer approuver refuser rejeter archiver publier révoquer réinitialiser vider
  restaurer ajouteraupanier commelu commelus commelue commelues
  eliminar borrar quitar suprimir cancelar anular activar desactivar bloquear desbloquear aprobar
  rechazar archivar publicar revocar restablecer vaciar deshacer revertir darsedebaja dardebaja
  añadiralcarrito comoleído comoleídas comolida comolidas
  excluir apagar remover deletar ativar desativar aprovar rejeitar arquivar desfazer
  esborrar esborra ezabatu
  elimina eliminare cancella cancellare rimuovi rimuovere annulla annullare disattiva attiva approva
  rifiuta archivia ripristina svuota disiscriviti
  verwijderen verwijder annuleren opzeggen uitschrijven activeren deactiveren blokkeren goedkeuren
  afwijzen archiveren radera tabort avsluta avregistrera inaktivera slet slett fjern annuller
  deaktiver poista peruuta kustuta dzēst ištrinti eyða
  usuń usunąć skasuj anuluj dezaktywuj aktywuj zablokuj zatwierdź odrzuć wypisz smazat smaž odstranit
  odebrat vymazat zrušit zmazať odstrániť izbriši obriši ukloni otkaži odstrani șterge anulează
  törlés törlése töröl eltávolítás eltávolítása lemondás fshi
  sil silme kaldır iptal onayla reddet engelle hapus padam batalkan nonaktifkan xóa hủybỏ gỡbỏ futa
  ondoa burahin tanggalin
  удалить удали убрать стереть очистить отменить отписаться подписаться отключить включить
  заблокировать разблокировать одобрить отклонить откатить восстановить опубликовать сбросить
  архивировать udalit видалити вилучити скасувати відписатися вимкнути заблокувати изтрий изтриване
  премахни обриши избриши уклони откажи выдаліць жою
  διαγραφή διαγράψτε αφαίρεση κατάργηση ακύρωση απενεργοποίηση ενεργοποίηση απεγγραφή έγκριση απόρριψη
  حذف احذف الحذف إزالة أزل إلغاء امسح تعطيل تفعيل لغو پاککردن غیرفعال مٹائیں منسوخ
  מחק מחקי מחיקה מחיקת למחוק הסר הסרה הסרת להסיר בטל ביטול השבת
  हटाएं हटाएँ हटायें हटाओ हटाना हटाइए मिटाएं मिटाएँ मिटाओ रद्द रद्दकरें डिलीट डिलीटकरें हटवा মুছুন মুছেফেলুন সরান বাতিল
  বাতিলকরুন நீக்கு நீக்கவும் அகற்று ரத்துசெய் తొలగించు తొలగించండి ಅಳಿಸಿ ഇല്ലാതാക്കുക કાઢીનાખો ਮਿਟਾਓ
  ลบ ยกเลิก นำออก ปิดใช้งาน อนุมัติ წაშლა ջնջել`;

/** For scripts that set no spaces, or that join endings to a verb. */
export const plainVerbParts = `
  删除 刪除 移除 清空 清除 取消 撤销 撤銷 退订 退訂 禁用 停用 启用 啟用 批准 拒绝 拒絕 重置 封禁 解绑 加入购物车 加入購物車
  标记为已读 削除 消去 解除 解約 退会 取り消 キャンセル 無効に 有効に 無効化 有効化 承認する 却下 既読に カートに入れ カートに追加
  삭제 제거 취소 탈퇴 해지 해제 비활성화 지우기`;

/** These are nouns too, or lead to forms. They count only in a link that is about one record. */
export const doubtfulVerbs = `
  del rm trash drop kill add archive block ban lock pin star like vote follow watch flag mark hide
  close ship accept confirm deny send pay buy refund join leave start stop pause resume run
  retry sync merge move copy clone duplicate promote demote assign complete finish done resolve mute
  favorite favourite patrol claim
  bestätigen bestaetigen senden kaufen schließen annehmen valider confirmer accepter envoyer acheter
  fermer confirmar aceptar aceitar enviar comprar pagar cerrar votar conferma accetta invia blocca
  wissen wis bevestigen avbryt hủy подтвердить принять отправить купить закрыть مسح`;

/** What a parameter such as `action` says when it only asks for a page. */
export const readingVerbs = `
  view show list index display detail details read browse search find get open info history edit new
  create form preview print diff compare help home main overview profile page login signin register
  settings category article results revisions recent
  anzeigen ansehen zeigen liste suche bearbeiten voir afficher modifier recherche ver mostrar listar
  lista detalle buscar editar visualizza mostra bekijk toon pokaz`;

/** Alone, these mostly label the way back from a form. */
export const retreatVerbs = `
  cancel discard annuler cancelar annulla annuleren anuluj zrušit annuller peruuta iptal отменить
  скасувати ακύρωση إلغاء لغو ביטול रद्दकरें ยกเลิก 取消 キャンセル 취소`;

/** A label that begins so tells about an action, and does not offer it. */
export const questionWords = `
  how why when what cannot wie warum comment pourquoi cómo hoe jak как почему 如何 怎么 怎样`;
