export type ErrorCode =
  /** An argument has the wrong type or is out of range. */
  | 'invalid_argument'
  /** Something is past one of `LIMITS`. */
  | 'too_large'
  /** No pack is known for the language that was asked for. */
  | 'unsupported_language'
  /** A pack or the core could not be fetched. The next call tries again. */
  | 'load_failed'
  | 'not_a_pack'
  | 'damaged_pack'
  | 'newer_pack'
  | 'not_a_profile'
  | 'damaged_profile'
  | 'newer_profile'
  | 'unreadable_table'
  /** The filter was used after `dispose`. */
  | 'disposed'
  /** The core stopped in mid-call. It has been restarted, and the profile is intact. */
  | 'crashed';

/** Every failure of this package. A call that fails has changed nothing. */
export class SoftpedalError extends Error {
  override readonly name = 'SoftpedalError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
