// Where the reader stands among the people who rated the pack's data, in words and a picture.
import { CATEGORIES, type Standing } from 'softpedal/bare';
import { categoryNames } from '../categories.ts';
import { counted, list, localised, percent } from '../language.ts';

const words = localised({
  en: {
    headlines: [
      'You put up with a lot',
      'You are more easy-going than most',
      'You are close to the middle',
      'You are stricter than most',
      'You like it calm',
    ],
    stricter: (share: string) => `You hide more than about ${share} of the raters.`,
    looser: (share: string) => `You hide less than about ${share} of the raters.`,
    basis: (answers: number) =>
      `This rests on ${counted(answers, 'answer', 'answers')}; the shaded part is the likely range.`,
    more: 'Bothers you more than others',
    less: 'Bothers you less than others',
    ends: ['Hides little', 'Hides a lot'],
    you: 'You',
  },
  de: {
    headlines: [
      'Du hältst viel aus',
      'Du bist gelassener als die meisten',
      'Du liegst nahe der Mitte',
      'Du bist strenger als die meisten',
      'Du magst es ruhig',
    ],
    stricter: (share: string) => `Du blendest mehr aus als etwa ${share} der Befragten.`,
    looser: (share: string) => `Du blendest weniger aus als etwa ${share} der Befragten.`,
    basis: (answers: number) =>
      `Das beruht auf ${counted(answers, 'Antwort', 'Antworten')}; farbig ist der wahrscheinliche Bereich.`,
    more: 'Stört dich mehr als andere',
    less: 'Stört dich weniger als andere',
    ends: ['Blendet wenig aus', 'Blendet viel aus'],
    you: 'Du',
  },
});

/** Where one headline gives way to the next. */
const HEADLINE_BOUNDS = [0.15, 0.38, 0.62, 0.85];
/** In logits. A smaller leaning is not worth telling. */
const NOTABLE_LEANING = 0.25;
const BARS = 41;
/** The picture reaches this many standard deviations to either side. */
const REACH = 2.6;

export function StandingSummary({ standing }: { standing: Standing }) {
  const { stricterThan, answers, categories } = standing;
  const headline = HEADLINE_BOUNDS.filter((bound) => stricterThan > bound).length;
  const share = (part: number) => percent(Math.min(part, 0.99));
  const leanings = (sign: number) =>
    CATEGORIES.filter((category) => sign * (categories[category] ?? 0) > NOTABLE_LEANING).map(
      (category) => categoryNames[category],
    );
  return (
    <div class="stack standing" data-stricter-than={stricterThan}>
      <h2 tabIndex={-1}>{words.headlines[headline]}</h2>
      <Crowd standing={standing} />
      <p>
        {stricterThan >= 0.5
          ? words.stricter(share(stricterThan))
          : words.looser(share(1 - stricterThan))}{' '}
        <span class="soft">{words.basis(answers)}</span>
      </p>
      <Leaning label={words.more} names={leanings(1)} />
      <Leaning label={words.less} names={leanings(-1)} />
    </div>
  );
}

function Leaning({ label, names }: { label: string; names: string[] }) {
  if (names.length === 0) return null;
  return (
    <p class="small">
      <span class="soft">{label}:</span> <strong>{list(names)}</strong>
    </p>
  );
}

/** A bell of bars with the reader's place on it. The sentence below it says the same. */
function Crowd({ standing }: { standing: Standing }) {
  const [low, you, high] = [
    barAt(standing.low),
    barAt(standing.stricterThan),
    barAt(standing.high),
  ];
  const bars = Array.from({ length: BARS }, (_, bar) => {
    const deviation = ((2 * bar) / (BARS - 1) - 1) * REACH;
    const height = `${8 + 92 * Math.exp(-(deviation ** 2) / 2)}%`;
    const likely = bar >= low && bar <= high ? 'likely' : undefined;
    return (
      <span key={bar} class={bar === you ? 'you' : likely} style={{ height }}>
        {bar === you && <b>{words.you}</b>}
      </span>
    );
  });
  return (
    <div class="stack tight" aria-hidden="true">
      <div class="crowd">{bars}</div>
      <div class="row spread soft small">
        <span>{words.ends[0]}</span>
        <span>{words.ends[1]}</span>
      </div>
    </div>
  );
}

function barAt(share: number): number {
  // The logit over 1.7 is close to the normal quantile.
  const deviation = Math.log(share / (1 - share)) / 1.7;
  const place = (Math.max(-1, Math.min(1, deviation / REACH)) + 1) / 2;
  return Math.round(place * (BARS - 1));
}
