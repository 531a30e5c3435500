const phrase =
  '(?:log|sign)[ _+-]?(?:me[ _+-])?(?:out|off)|abmelden|ausloggen|uitloggen|afmelden|' +
  'd[eé]connexion|d[eé]connecter|cerrar[ _+-]sesi[oó]n|logga[ _+-]ut|wyloguj|выйти|' +
  '(?:end|destroy)[ _+-]session|sessions?[/_-](?:end|destroy)';
// "blog-outline" and "design-office" are no log-out.
const logOut = new RegExp(String.raw`(?<!\p{L})(?:${phrase})(?!\p{L})|ログアウト|退出登录`, 'iu');
const joinedUp = /(?<![bag])log(?:out|off)|signout/i;

/** Whether following a link might end the visitor's login. */
export function isLogOut(url: string, text = ''): boolean {
  const {pathname, search, hash} = new URL(url);
  const place = `${pathname}${search}${hash}`.replaceAll('%20', ' ');
  const words = place.replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  return joinedUp.test(place) || [words, text.replace(/\s+/g, ' ')].some(one => logOut.test(one));
}
