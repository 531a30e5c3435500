import fc from 'fast-check';
import {expect, test} from 'vitest';
import {judgeLinks} from '../../../src/model/links/link-action.js';
import {PageTokens} from '../../../src/model/links/tokens.js';
import {partsOf} from '../../../src/model/links/url-parts.js';

const at = path => new URL(path, 'https://example.org').href;
const link = (path, text, more = {}) => ({
  href: at(path),
  labels: [text],
  looks: '',
  rel: '',
  isIcon: false,
  isHeading: false,
  ...more,
});
const judge = (links, page = '/') => judgeLinks(at(page), links, {rules: {}, hasSession: true});
const acts = text => judge([link('/x/7', text)])[0].action !== undefined;

test('a text names an action in many languages', () => {
  const texts =
    `Delete|Yes, delete it|Permanently delete this item|Delete “My photos from the long trip to the north of Spain”|
    Diese Adresse aus der Liste löschen|Supprimer cette adresse de livraison|Darse de baja|Usuń konto|Hesabı sil|
    Xóa tài khoản|Удалить аккаунт|ΔΙΑΓΡΑΦΗ|حذف الحساب|מחק חשבון|खाता हटाएं|删除账户|この住所を削除する|계정 삭제하기|ลบบัญชี|
    Mark all as read|Archive project|🗑️|×|Đăng xuất|로그아웃`.split(/\|\s*/);
  expect(texts.filter(text => !acts(text))).toEqual([]);
});

test('a text that only mentions one does not', () => {
  const texts =
    `Deleted items|How to delete|Ten ways to remove a stain|Cannot remove limescale|Edit|Order 7|
    Wie man ein Konto löschen kann|如何删除文件|ผลบอล|Costa del Sol|Subscriptions|X marks the spot`.split(
      /\|\s*/,
    );
  expect(texts.filter(acts)).toEqual([]);
});

test('a title that begins with a verb is known by its peers, its slug or its heading', () => {
  const judged = judge([
    link('/issues/1', 'The lid rattles'),
    link('/issues/2', 'Delete the old whistle'),
    link('/issues/3', 'Wasser kocht nicht'),
    link('/blog/remove-limescale-with-plain-vinegar', 'Remove limescale with plain vinegar'),
    link('/news/4', 'Cancel culture comes to town', {isHeading: true}),
    link('/me/5', 'Delete my account and data'),
  ]);
  expect(judged.filter(({action}) => action).map(({url}) => url)).toEqual([at('/me/5')]);
});

test('a class that only styles a link is no icon', () => {
  const looks = ['uk-margin-remove', 'aria-invalid:ring-destructive', 'btn btn-danger'];
  const judged = judge(looks.map((one, at) => link(`/x/${at}`, 'Go', {looks: one})));
  expect(judged.map(({action}) => action)).toEqual([undefined, undefined, 'label']);
});

test('the way back from a form is not barred by its "Cancel"', () => {
  const judged = judge(
    [link('/posts', 'Discard changes'), link('/home', 'Annuler'), link('/posts/2/x', 'Cancel')],
    '/posts/1/edit',
  );
  expect(judged.map(({binding}) => binding)).toEqual([false, false, true]);
});

test('the order of links does not change what is followed', () => {
  const any = fc.tuple(
    fc.constantFrom('/a/1', '/a/2', '/b'),
    fc.constantFrom('Show', 'Delete'),
    fc.constantFrom(undefined, 'method', 'confirmation'),
  );
  const followed = rows =>
    judge(rows.map(([path, text, sign]) => link(path, text, {sign})))
      .flatMap(({url, action}) => (action ? [] : url))
      .sort();
  fc.assert(
    fc.property(fc.array(any), rows => {
      expect(followed(rows.toReversed())).toEqual(followed(rows));
    }),
    {seed: 4},
  );
});

test('an id, a commit or a cursor is no token, though a hidden field holds it too', () => {
  const [hash, cursor] = ['3f786850e387550fdab836ed7e6dc881de23001b', 'Y3Vyc29yOnYyOpHOAAk3Zg=='];
  const fields = [
    ['commit_id', hash],
    ['after', cursor],
    ['auth', 'maria'],
  ];
  const tokens = new PageTokens(fields, partsOf(at('/')), []);
  const paths = [
    `/r/1?c=${hash}`,
    `/r/1?after=${cursor}`,
    '/r/1?c=eyJpZCI6MTIzLCJ4IjoiYSJ9',
    '/r/1?x=Summer2024Sale',
    '/maria',
    '/doc?key=9f86d081884c7d65',
  ];
  const found = paths
    .map(path => partsOf(at(path)))
    .flatMap(parts => [...tokens.echoedIn(parts), ...tokens.suspectedIn(parts)]);
  expect(found).toEqual([]);
});
