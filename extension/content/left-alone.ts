// Mail, private messages, documents and moderators' screens, which are not filtered by default.
import { hosts, markup, paths } from './left-alone.json';

const HOST = new RegExp(`^(${hosts.join('|')})$`);
const PATH = new RegExp(paths.join('|'), 'i');

export const isPrivateHost = (host: string): boolean => HOST.test(host);

export function isPrivateAddress(url: Pick<URL, 'hostname' | 'pathname' | 'search'>): boolean {
  return isPrivateHost(url.hostname) || PATH.test(url.pathname) || PATH.test(url.search);
}

/** Forums and mail programs that anyone can host say on `html` or `body` what they show. */
export function isPrivatePage(): boolean {
  const says = (element: Element | null) => element?.matches(markup) ?? false;
  return isPrivateAddress(location) || says(document.documentElement) || says(document.body);
}
