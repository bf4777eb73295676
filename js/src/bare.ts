// The package without the addresses of its files, for callers who name all of them. A bundler
// then neither copies nor inlines a pack, and the code runs where `import.meta` does not exist.
export { type ErrorCode, SoftpedalError } from './errors.js';
export { Filter } from './filter.js';
export { LIMITS } from './limits.js';
export * from './types.js';
