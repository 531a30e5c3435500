import {decoded} from './links/url-parts.js';

const phrase =
  '(?:log|sign)[ _+-]?(?:me[ _+-])?(?:out|off)|abmelden|ausloggen|uitloggen|afmelden|' +
  'd[eé]connexion|d[eé]connecter|cerrar[ _+-]sesi[oó]n|(?:terminar|encerrar)[ _+-]sess[aã]o|' +
  'desconectar(?:se)?|disconnetti(?:ti)?|logg?a?[ _+-]u[td]|kirjaudu[ _+-]ulos|wyloguj|' +
  'odhl[aá]si[tť]|odjava|kijelentkez[eé]s|deconectare|oturumu[ _+-]kapat|' +
  '[cç][iı]k[iı][sş][ _+-]yap|[dđ][aă]ng[ _+-]xu[aấ]t|выйти|вийти|αποσύνδεση|' +
  'تسجيل[ _+-]الخروج|התנתק(?:ות)?|(?:लॉग|साइन)[ _+-]?आउट|লগ[ _+-]?আউট|' +
  '(?:end|destroy)[ _+-]session|sessions?[/_-](?:end|destroy)';
const unspaced = 'ログアウト|サインアウト|退出登[录錄]|登出|注销|로그아웃|ออกจากระบบ';
// "blog-outline" and "design-office" are no log-out.
const logOut = new RegExp(String.raw`(?<!\p{L})(?:${phrase})(?!\p{L})|${unspaced}`, 'iu');
const joinedUp = /(?<![bag])log(?:out|off)|signout/i;
/** These mean "leave", so they count only where they stand alone. */
const leave =
  /(^|[/=])(salir|sair|esci|quitter|keluar|[cç][iı]k[iı][sş]|выход|вихід|изход|έξοδος|خروج|יציאה|退出)\/?$/iu;

/** Whether following a link might end the visitor's login. */
export function isLogOut(url: string, text = ''): boolean {
  const {pathname, search, hash} = new URL(url);
  const place = decoded(`${pathname}${search}${hash}`);
  const words = place.replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  const texts = [words, text.replace(/\s+/g, ' ').trim()];
  return joinedUp.test(place) || texts.some(one => logOut.test(one) || leave.test(one));
}
