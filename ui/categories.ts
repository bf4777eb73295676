import type { Category } from 'softpedal/bare';
import { localised } from './language.ts';

export const categoryNames = localised<Record<Category, string>>({
  en: {
    sexism: 'Sexism',
    racism: 'Racism and other hate',
    threat: 'Threats',
    insult: 'Insults',
    profanity: 'Swearing',
    meta: 'Talk about moderation',
    advertisement: 'Advertising',
  },
  de: {
    sexism: 'Sexismus',
    racism: 'Rassismus und anderer Hass',
    threat: 'Drohungen',
    insult: 'Beleidigungen',
    profanity: 'Kraftausdrücke',
    meta: 'Streit über die Moderation',
    advertisement: 'Werbung',
  },
});
