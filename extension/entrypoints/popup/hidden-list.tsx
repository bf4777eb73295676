// The hidden comments of this page, fetched only when the reader asks to see them.
import { useState } from 'preact/hooks';
import { localised } from '../../../ui/language.ts';
import { type Attempt, useLive } from '../../../ui/live.ts';
import { usePaged } from '../../../ui/paged.tsx';
import { frameCaller } from '../../protocol.ts';
import { ask } from '../../screen-protocol.ts';
import type { OpenTab } from './use-tab.ts';

const words = localised({
  en: {
    list: 'List them',
    close: 'Close list',
    reveal: 'Reveal or veil all',
    fine: 'This was fine',
  },
  de: {
    list: 'Auflisten',
    close: 'Liste schließen',
    reveal: 'Alle auf- oder zudecken',
    fine: 'War in Ordnung',
  },
});

interface HiddenProps {
  tab: OpenTab;
  change: Attempt;
}

export function Hidden({ tab, change }: HiddenProps) {
  const [open, setOpen] = useState(false);
  const revealAll = () => change(() => frameCaller(tab.id)('revealAll'));
  return (
    <>
      <div class="row wide small">
        <button
          type="button"
          class="link"
          name="list"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {open ? words.close : words.list}
        </button>
        <button type="button" class="link" name="reveal" onClick={revealAll}>
          {words.reveal}
        </button>
      </div>
      {open && <HiddenList tab={tab} change={change} />}
    </>
  );
}

function HiddenList({ tab, change }: HiddenProps) {
  const { value: comments = [] } = useLive(async () => {
    const frames = [...tab.frames].filter(([, { hidden }]) => hidden > 0);
    // A frame may have gone since its last report.
    const lists = frames.map(([frame]) => frameCaller(tab.id, frame)('listHidden').catch(() => []));
    return (await Promise.all(lists)).flat();
  }, tab.frames);
  const [shown, more] = usePaged(comments);
  const markFine = (text: string) =>
    change(() => ask('label', { text, hide: false, source: 'correction', oversized: 'trim' }));
  return (
    <div class="hidden-list stack tight small">
      <ul class="rows">
        {shown.map(({ text, reason }, position) => (
          <li key={position} class="stack tight">
            <p class="verbatim clamped">{text}</p>
            <div class="row spread">
              <span class="soft">{reason}</span>
              <button type="button" class="link" name="fine" onClick={() => markFine(text)}>
                {words.fine}
              </button>
            </div>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}
