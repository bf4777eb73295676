// Two discussions written for the project. Their comments run from kind to vicious.
import { localised } from '../../ui/language.ts';

export interface Post {
  author: string;
  text: string;
  isReply: boolean;
}

const post = (author: string, text: string): Post => ({ author, text, isReply: false });
const reply = (author: string, text: string): Post => ({ author, text, isReply: true });

export const thread = localised({
  en: {
    title: 'Town swaps forty parking spaces for a cycle lane',
    summary:
      'From May, the north side of the high street belongs to bicycles. Shops fear for their ' +
      'trade, while the school has asked for the lane for years. The trial will run for a year.',
    posts: [
      post('two_wheels', 'Finally! My kids can ride to school without me holding my breath.'),
      reply('v8_forever', 'Nobody cares about your brats, you smug idiot.'),
      reply('teapot', 'Same here. The crossing by the bakery has always scared me.'),
      post('corner_shop', 'I worry about deliveries. Where is the van supposed to stop now?'),
      reply('fixie_99', 'Oh, boo hoo. Try reading the plan before you start whining.'),
      post('old_grump', 'What a stupid waste of money. The council has no clue, as usual.'),
      post('night_owl', 'Damn, I was against this, but the drawings look really good.'),
      post(
        'loud_horn',
        'Cyclists are fucking parasites and the morons who voted for this are worse.',
      ),
      reply('map_nerd', 'The count last spring found that most shoppers come on foot anyway.'),
      post('dry_wit', 'Brilliant. Another masterpiece from the clowns at the town hall.'),
      reply('two_wheels', 'That is a ridiculous take and you know it.'),
      post('quiet_lane', 'I disagree with the plan, but thanks for explaining it so clearly.'),
    ],
  },
  de: {
    title: 'Stadt tauscht vierzig Parkplätze gegen einen Radweg',
    summary:
      'Ab Mai gehört die Nordseite der Hauptstraße den Fahrrädern. Die Läden fürchten um ihren ' +
      'Umsatz, die Schule wünscht sich den Radweg seit Jahren. Der Versuch läuft ein Jahr lang.',
    posts: [
      post('zweirad', 'Endlich! Meine Kinder können zur Schule radeln, ohne dass mir bange wird.'),
      reply('bleifuss', 'Deine Gören interessieren keinen, du eingebildeter Idiot.'),
      reply('teekanne', 'Geht mir genauso. Die Kreuzung beim Bäcker war mir nie geheuer.'),
      post('eckladen', 'Ich mache mir Sorgen wegen der Lieferungen. Wo soll der Wagen halten?'),
      reply('fixie_99', 'Heul doch. Lies erst mal den Plan, bevor du hier herumjammerst.'),
      post(
        'brummbaer',
        'Was für eine dumme Geldverschwendung. Der Rat hat wie immer keine Ahnung.',
      ),
      post('nachteule', 'Verdammt, ich war dagegen, aber die Entwürfe sehen richtig gut aus.'),
      post('lichthupe', 'Radfahrer sind asoziales Dreckspack, und ihre Wähler sind Vollidioten.'),
      reply(
        'kartenfan',
        'Laut der Zählung im Frühjahr kommt die meiste Kundschaft ohnehin zu Fuß.',
      ),
      post('spottdrossel', 'Großartig. Das nächste Meisterwerk der Clowns im Rathaus.'),
      reply('zweirad', 'Das ist lächerlicher Unsinn, und das weißt du auch.'),
      post('spielstrasse', 'Ich halte den Plan für falsch, aber danke für die klare Erklärung.'),
    ],
  },
});
