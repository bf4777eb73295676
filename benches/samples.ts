// Samples that cost the same to score as the list that they come from.

/** Spread evenly over the whole list, so that a sorted file gives no one-sided sample. */
export function spread<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  const at = (index: number) => Math.floor(((index + 0.5) * items.length) / count);
  return Array.from({ length: count }, (_, index) => items[at(index)] as Item);
}

export function byLength(texts: string[]): string[] {
  return texts.toSorted((a, b) => a.length - b.length);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}
