import fc from 'fast-check';
import {expect, test} from 'vitest';
import {urlAction} from '../../../src/model/links/url-action.js';

const isActionUrl = url => urlAction(url, true) !== undefined;

const at = path => new URL(path, 'https://example.org').href;
const list = text => text.trim().split(/\s+/);
const hex = '9f86d081884c7d659a2feaa0c55ad015';

test('a token is known by its name, with a session or without', () => {
  const paths = list(`
    /post.php?post=4&_wpnonce=1a2b3c4d5e /course/view.php?id=2&sesskey=Ab3dE6gH9k
    /viewtopic.php?t=2&bookmark=1&hash=1a2b3c4d /w?title=A&token=${hex}%2B%5C /flag/x/1?token=Zx_9-k
    /index.php?option=com_x&${hex}=1 /typo3/x?formToken=${hex} /cart/x/form_key/Ab3dE6gH9kLm2nP4/
    /x?_csrf=a /index.php?topic=1;sesc=${hex} /#/x?authenticity_token=abc /x?user=1&signature=${hex}`);
  expect(paths.filter(path => urlAction(at(path), false) !== 'token')).toEqual([]);
});

test('words for an action count only with a session, in any script', () => {
  const paths = list(`
    /a/1/delete /a/delete/1 /deleteUser.do /user_delete.php?id=1 /deleteuser /adminBulkDeleteAllUsers
    /konto-löschen /konto/loeschen /a/1/supprimer /a/1/usuń /a/1/удалить /a/1/διαγραφή /a/1/حذف /a/1/מחק
    /a/1/हटाएं /a/1/删除 /a/1/削除する /a/1/삭제하기 /a/1/ลบ /a?del=3 /a?mode=remove /a?a=del&id=3 /a/7/archive
    /cart/clear /account/close /vote/12 /cart/add/5 /?add-to-cart=5 /news/mark-all-as-read /a?action=fshij&id=3 /#/a/1/delete
    /index.php?r=post/delete&id=1 /w?title=A&action=watch /a/1/delete-from-my-list /delete.gif?id=1`);
  expect(paths.filter(path => urlAction(at(path), true) !== 'address')).toEqual([]);
  expect(paths.filter(path => urlAction(at(path), false))).toEqual([]);
});

test('an outright order needs no session', () => {
  const paths = ['/a?action=delete&id=3', '/a/3?_method=PUT', `/unsubscribe/${hex}`];
  expect(paths.filter(path => urlAction(at(path), false) !== 'address')).toEqual([]);
});

test('only a session can be logged out of', () => {
  const paths = ['/logout', '/login?next=/logout', '/выход', '/ログアウト', '/salir'];
  expect(paths.filter(path => urlAction(at(path), true) !== 'logout')).toEqual([]);
  expect(paths.filter(path => urlAction(at(path), false))).toEqual([]);
});

test('ordinary addresses are no action', () => {
  const paths = list(`
    /orders/12 /order/12 /a/1/edit /a/new /admin/user/add/ /blog/archive /archive/2020 /watch?v=abc
    /blog/how-to-delete-files /blog/ten-ways-to-remove-a-stain /deleted-items /search?q=delete
    /list?pageToken=${hex} /list?next_token=${hex} /list?start=20&sort=vote /c?hash=1a2b3c4d /annonce?annonce=12
    /w?title=A&action=history /?tx_news[action]=detail&tx_news[news]=3&cHash=${hex} /?action=kunden
    /coins?token=ETH /a?token_id=1234 /icons/delete.svg /app.js?v=${hex} /costa-del-sol/12 /ผลบอล
    /issues?state=closed&labels=1 /caf%E9 /a?PHPSESSID=${hex} /a?cftoken=12345678`);
  expect(paths.filter(path => isActionUrl(at(path)))).toEqual([]);
});

test('no id, UUID or hash makes an address an action, and no URL is an error', () => {
  const id = fc.oneof(fc.nat().map(String), fc.uuid(), fc.stringMatching(/^[\da-f]{40}$/));
  const forms = ['/items/@', '/items/@/files', '/item?id=@', '/log?after=@&page=2'];
  const isFollowed = value => forms.every(form => !isActionUrl(at(form.replace('@', value))));
  fc.assert(fc.property(id, isFollowed), {seed: 3, numRuns: 300});
  const url = fc.webUrl({withQueryParameters: true, withFragments: true});
  fc.assert(
    fc.property(url, one => !urlAction(one, false) || isActionUrl(one)),
    {seed: 3},
  );
});
