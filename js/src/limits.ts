const MIB = 2 ** 20;

/** The largest inputs that are accepted. Past one of them a call fails with `too_large`. */
export const LIMITS = Object.freeze({
  /** One comment, as UTF-8. */
  commentBytes: MIB,
  /** The texts of one `decide`, and the votes of one `crowdFigures`. */
  batch: 1_000_000,
  answers: 50_000,
  /** The entries of one list of words or authors. */
  listEntries: 10_000,
  /** One word, phrase or name in such a list, as UTF-8. */
  listEntryBytes: 300,
  profileBytes: 48 * MIB,
  packBytes: 64 * MIB,
  /** A file given to `readTable`, which returns all its rows at once. */
  tableBytes: 64 * MIB,
});
