// What was found on this page, or why nothing was.
import { browser } from 'wxt/browser';
import { counted, localised, number } from '../../../ui/language.ts';
import { tally } from '../../tally.ts';
import type { OpenTab } from './use-tab.ts';

const words = localised({
  en: {
    hidden: 'hidden',
    found: (count: number) => `${counted(count, 'comment', 'comments')} found on this page`,
    unsupported: (count: number) =>
      `${number(count)} in a language that Softpedal cannot judge, left visible`,
    none: 'No comments found on this page.',
    paused: 'Paused here. Every comment is shown.',
    leftAlone:
      'This looks like mail, messages, a document or a moderator’s screen, so it is left alone.',
    offTheWeb: 'Softpedal does not run on this page.',
    silent:
      'Softpedal is not running on this page. It was opened before Softpedal was turned on, ' +
      'or the browser keeps extensions out of it.',
    reload: 'Reload the page',
    slow: 'The filter was slow to answer, so some comments were shown unchecked.',
    failed: 'The filter failed, so comments were shown unchecked. Reloading the page may help.',
  },
  de: {
    hidden: 'ausgeblendet',
    found: (count: number) => `${counted(count, 'Kommentar', 'Kommentare')} gefunden`,
    unsupported: (count: number) =>
      `${number(count)} in einer Sprache, die Softpedal nicht beurteilen kann, daher sichtbar`,
    none: 'Auf dieser Seite wurden keine Kommentare gefunden.',
    paused: 'Hier pausiert. Alle Kommentare sind sichtbar.',
    leftAlone:
      'Das sieht nach Post, Nachrichten, einem Dokument oder einer Moderationsansicht aus und bleibt ungefiltert.',
    offTheWeb: 'Auf dieser Seite läuft Softpedal nicht.',
    silent:
      'Softpedal läuft auf dieser Seite nicht. Sie wurde vor dem Einschalten ' +
      'geöffnet, oder der Browser lässt hier keine Erweiterungen zu.',
    reload: 'Seite neu laden',
    slow: 'Der Filter hat zu langsam geantwortet, daher waren manche Kommentare ungeprüft zu sehen.',
    failed:
      'Der Filter ist ausgefallen, daher sind Kommentare ungeprüft zu sehen. Neu laden kann helfen.',
  },
});

interface PageStatusProps {
  tab: OpenTab;
  onTheWeb: boolean;
  paused: boolean;
}

export function PageStatus({ tab, onTheWeb, paused }: PageStatusProps) {
  const { found, hidden, unsupported, trouble, leftAlone } = tally(tab.frames);
  if (!onTheWeb) return <p class="soft">{words.offTheWeb}</p>;
  if (paused) return <p class="soft">{words.paused}</p>;
  if (tab.silent) {
    const reload = () => browser.tabs.reload(tab.id);
    return (
      <div class="notice warm" id="silent">
        {words.silent}
        <button type="button" class="button" onClick={reload}>
          {words.reload}
        </button>
      </div>
    );
  }
  if (leftAlone) return <p class="soft">{words.leftAlone}</p>;
  if (found === 0 && !trouble) return <p class="soft">{words.none}</p>;
  return (
    <>
      <p class="count">
        <strong id="hidden">{number(hidden)}</strong> {words.hidden}
      </p>
      <p class="soft" id="found">
        {words.found(found)}
      </p>
      {unsupported > 0 && (
        <p class="soft small" id="unsupported">
          {words.unsupported(unsupported)}
        </p>
      )}
      {trouble && <p class="notice warm">{words[trouble]}</p>}
    </>
  );
}
