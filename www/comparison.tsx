// The demo thread twice: filtered for this reader, and for one about whom nothing is known.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Decision } from 'softpedal';
import { interfaceLanguage, localised } from '../ui/language.ts';
import { useAttempt, useLive } from '../ui/live.ts';
import { Problem } from '../ui/problem.tsx';
import { type Post, thread } from './demo/thread.ts';
import { consult } from './filters.ts';
import { Correct, verdictText } from './verdict.tsx';

const words = localised({
  en: {
    yours: 'For you',
    anyones: 'For an unknown reader',
    count: (hidden: number, all: number) => `${hidden} of ${all} hidden`,
    loading: 'Loading the filter…',
    show: 'Show',
    veil: 'Hide again',
  },
  de: {
    yours: 'Für dich',
    anyones: 'Für Unbekannte',
    count: (hidden: number, all: number) => `${hidden} von ${all} ausgeblendet`,
    loading: 'Der Filter wird geladen …',
    show: 'Zeigen',
    veil: 'Verbergen',
  },
});

const TEXTS = thread.posts.map(({ text }) => text);

export function Comparison() {
  const [attempt, changeError] = useAttempt();
  const { value, error } = useLive(() =>
    consult(async (filters) => ({
      yours: await filters.decide(TEXTS, interfaceLanguage),
      anyones: await filters.decideForAnyone(TEXTS, interfaceLanguage),
    })),
  );
  if (!value) return error ? <Problem error={error} /> : <p class="card soft">{words.loading}</p>;
  return (
    <>
      <Problem error={changeError} />
      <div class="comparison" style={{ '--posts': TEXTS.length }}>
        <Column
          id="yours"
          decisions={value.yours}
          others={value.anyones}
          action={(text, decision) => <Correct text={text} decision={decision} attempt={attempt} />}
        />
        <Column id="anyones" decisions={value.anyones} others={value.yours} />
      </div>
    </>
  );
}

interface ColumnProps {
  id: 'yours' | 'anyones';
  decisions: Decision[];
  others: Decision[];
  action?(text: string, decision: Decision): ComponentChildren;
}

function Column({ id, decisions, others, action }: ColumnProps) {
  const hidden = decisions.filter(({ hide }) => hide).length;
  return (
    <div class="card" id={id}>
      <div class="row spread">
        <h3>{words[id]}</h3>
        <span class={action ? 'tag' : 'tag plain'} role="status">
          {words.count(hidden, decisions.length)}
        </span>
      </div>
      <ol>
        {decisions.map((decision, position) => {
          const post = thread.posts[position] as Post;
          const differs = decision.hide !== others[position]?.hide;
          return (
            <Entry key={post.text} post={post} decision={decision} differs={differs}>
              {action?.(post.text, decision)}
            </Entry>
          );
        })}
      </ol>
    </div>
  );
}

interface EntryProps {
  post: Post;
  decision: Decision;
  differs: boolean;
  children: ComponentChildren;
}

function Entry({ post, decision, differs, children }: EntryProps) {
  const [revealed, setRevealed] = useState(false);
  return (
    <li class="said" data-hide={decision.hide} data-nested={post.isReply} data-differs={differs}>
      <div class="row spread">
        <strong class="small">{post.author}</strong>
        {children}
      </div>
      {decision.hide && (
        <p class="veil small">
          {verdictText(decision)}
          <button type="button" class="link" name="reveal" onClick={() => setRevealed(!revealed)}>
            {revealed ? words.veil : words.show}
          </button>
        </p>
      )}
      {(revealed || !decision.hide) && <p>{post.text}</p>}
    </li>
  );
}
