// Words never decide alone: they count only on a page that has next to no content.

/** Scripts that put spaces between words, so that a word can be told from a part of another. */
const letter = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}]`;

function anyOf(...lists: string[]): RegExp {
  return new RegExp(`(?<!${letter})(?:${lists.join('|')})`, 'iu');
}

/** What only an error, maintenance or placeholder page says of itself. */
export const errorPhrase = anyOf(
  'page (was |could |can)?not (be )?found|page (does not|doesn.t) exist|can.t find (that|the|this) page|^not found$',
  '(internal )?server error|application error|unexpected error|an error (has )?occurred|there (has been|was) an error|something went wrong',
  'bad gateway|gateway time-?out|(service|site|temporarily) (is )?(temporarily |currently )?unavailable',
  '(down|closed|offline|unavailable) for (scheduled )?maintenance|(under|undergoing|scheduled) maintenance',
  'maintenance mode|be (right back|back (soon|shortly))|under construction|^coming soon\\W*$',
  'database (connection )?error|error establishing|critical error|account (has been )?suspended',
  'domain (is |may be )?(for sale|parked)|too many (requests|connections)',
  'seite (wurde )?nicht gefunden|wartungsarbeiten|wartungsmodus|fehler (ist )?aufgetreten|serverfehler',
  '(vorübergehend|derzeit) nicht (erreichbar|verfügbar)|etwas (ist )?schief ?gelaufen|gleich wieder da',
  'page (introuvable|non trouvée)|en (cours de )?maintenance|maintenance en cours|site en construction',
  'erreur (interne|est survenue|s.est produite)|(service|temporairement) indisponible',
  'página no encontrada|en mantenimiento|(sitio|página) en construcción|error (interno|del servidor)',
  'algo salió mal|(ha ocurrido|se ha producido) un error|servicio no disponible|volvemos pronto',
  'página não encontrada|em manutenção|(site|página) em construção|erro interno|ocorreu um erro|algo deu errado',
  'pagina non trovata|in manutenzione|sito in costruzione|errore (interno|del server)|si è verificato un errore',
  'pagina niet gevonden|(in|wegens) onderhoud|er is (iets misgegaan|een fout opgetreden)|tijdelijk niet beschikbaar',
  'nie znaleziono strony|strona nie (istnieje|została znaleziona)|przerwa techniczna|prace (techniczne|serwisowe|konserwacyjne)',
  'wystąpił błąd|błąd serwera|coś poszło nie tak|stránka (nebyla )?nenalezena|probíhá údržba|došlo k chybě',
  'sidan (hittades inte|kunde inte hittas)|något gick fel|sivua ei löy|huoltokatko|az oldal nem található',
  'sayfa bulunamadı|bakım (çalışması|modu)|bakımda|bir hata oluştu|halaman tidak ditemukan|terjadi kesalahan',
  '(sedang )?dalam (pemeliharaan|perbaikan)|không tìm thấy trang|đang bảo trì|đã xảy ra lỗi',
  'страница не найдена|технические работы|техническое обслуживание сайта|ошибка сервера|произошла ошибка',
  'что-то пошло не так|временно недоступ|сторінку не знайдено|технічні роботи|сталася помилка',
  'ページ[がは](見つかり|存在しません)|メンテナンス中|エラーが発生|サーバーエラー|页面(未找到|不存在)|找不到(该)?(页面|網頁|頁面)',
  '(系统|网站|系統|網站|正在)(维护|維護)|(维护|維護)中|服务器(内部)?错误|出错了|發生錯誤',
  '페이지를 찾을 수 없|점검 ?중|(서비스|시스템|서버) 점검|오류가 발생|الصفحة غير موجودة|(تحت|قيد) الصيانة|حدث خطأ',
  'पृष्ठ नहीं मिला|पेज नहीं मिला|ไม่พบหน้า|ปิดปรับปรุง|הדף לא נמצא|η σελίδα δεν βρέθηκε|υπό συντήρηση',
);

/** "Error", as it stands beside a status code. */
export const errorWord = anyOf(
  'error|err?o\\b|errore|erreur|eroare|fehler|fout|fel\\b|fejl|feil|virhe|viga|hiba|błąd|chyba|hata',
  'greška|napaka|klaida|kļūda|kesalahan|ralat|lỗi|ошибка|помилка|грешка|σφάλμα|خطأ|خطا|שגיאה|त्रुटि',
  'ข้อผิดพลาด|エラー|错误|錯誤|오류|oops|ups\\b|forbidden|unauthori[sz]ed|not found|unavailable',
);

export const maintenanceWord = anyOf(
  'maintenan|wartung|mantenim|manuten|onderhoud|underhåll|vedlikehold|vedligehold|viðhald|huol(le)?t',
  'hooldus|údržb|karbantart|konserwac|mentenan|bakım|pemeliharaan|održavanj|vzdrževa|matengenezo',
  'обслуживан|поддръжка|συντήρησ|صيانة|תחזוקה|रखरखाव|bảo trì|メンテナンス|维护|維護|점검|offline',
);

export const apology = anyOf(
  'sorry|apologi|entschuldig|es tut uns leid|désolé|excusez|lo sentimos|disculp|desculp|spiacent|onze excuses',
  'przepraszamy|извините|приносим извинения|pahoittel|beklagar|omlouváme|özür|maaf|申し訳|抱歉|죄송|نعتذر',
);

export const laterPhrase = anyOf(
  '(again|back) (later|soon|shortly|in a)|später (noch|erneut|wieder)|bald wieder|in kürze wieder|plus tard',
  'más tarde|mais tarde|più tardi|later (opnieuw|nog)|później|později|neskôr|senare|senere|myöhemmin',
  'pian takaisin|palaamme|később|mai târziu|daha sonra|lagi nanti|lại sau|позже|пізніше|αργότερα|لاحق',
  'מאוחר יותר|बाद में|ภายหลัง|しばらく|稍后|稍後|잠시 후',
);

/** What a list without entries says. */
export const nothingWord = anyOf(
  '(no|0|none|nothing|empty|keine?n?|leer|nichts|aucune?|vide|ningun[ao]?|ningún|vací[ao]|sin|nenhuma?|sem',
  'nessun[ao]?|vuot[ao]|non ci sono|geen|leeg|brak|nie ma|inga|ingen|ei|nincs|yok|tidak ada|belum ada)(?!\\p{L})',
  'žádn|нет|ничего|пуст|немає|ありません|没有|沒有|暂无|없습니다|لا توجد|không có',
);

/** The titles and headings of the pages that servers, hosts and frameworks come with. */
export const defaultPage =
  /^(welcome to (nginx|openresty|tengine|centos|xampp)( on .{0,30})?!?|apache2? .{0,20}default page.*|(http server )?test page (for|powered by) .*(server|linux|centos|fedora).*|apache http server test page.*|iis(\d+| windows( server)?)|caddy works!|apache tomcat\/[\d.]+|the install worked successfully! congratulations!|web server's default page|domain default page|default web ?site page|welcome page - lighttpd|microsoft azure app service - welcome|whitelabel error page|server error in '.*' application\.?)$/i;

/** What a program prints as it dies. */
export const crashOutput =
  /^(Cannot (GET|POST) \/|upstream connect error|no healthy upstream)|Traceback \(most recent call last\)|(Fatal|Parse) error ?:.* on line \d|SQLSTATE\[|\bat \S+ ?\(\S+:\d+\)|\bat \/\S+:\d+:\d/;
