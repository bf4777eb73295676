import { type Decision, Filter } from 'softpedal';

export async function judge(texts: string[]): Promise<Decision[]> {
  const filter = await Filter.load();
  return filter.decide(texts);
}
