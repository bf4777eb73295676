export { BROWSERS, type BrowserName } from './browsers.ts';
export { DIST, type LaunchOptions, launch, Session, screenshot } from './session.ts';
export { type Resource, STRICT_CSP } from './web.ts';
