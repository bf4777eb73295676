import type { Reason } from 'softpedal/bare';
import { localised } from './language.ts';

/** What a veil says about a hidden comment. The model can err, so its reasons are guesses. */
export const reasonNames = localised<Record<Reason, string>>({
  en: {
    sexism: 'may be sexist',
    racism: 'may be hateful',
    threat: 'may be a threat',
    insult: 'may be insulting',
    profanity: 'swearing',
    meta: 'about the moderation',
    advertisement: 'may be advertising',
    tone: 'harsh tone',
    marked: 'you marked it',
    similar: 'like one you marked',
    word: 'a word on your list',
    author: 'an author on your list',
  },
  de: {
    sexism: 'womöglich sexistisch',
    racism: 'womöglich hasserfüllt',
    threat: 'womöglich eine Drohung',
    insult: 'womöglich beleidigend',
    profanity: 'Kraftausdrücke',
    meta: 'über die Moderation',
    advertisement: 'womöglich Werbung',
    tone: 'rauer Ton',
    marked: 'von dir markiert',
    similar: 'ähnelt einem markierten',
    word: 'Wort auf deiner Liste',
    author: 'Name auf deiner Liste',
  },
});
