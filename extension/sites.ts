/** The name under which the reader's choices for an address are stored; `null` off the web. */
export function siteOf(address: string | undefined): string | null {
  const url = URL.parse(address ?? '');
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') return null;
  return url.hostname.replace(/^www\./, '');
}

/** An intranet host may be called `constructor`, so a plain look-up will not do. */
export function forSite<Value>(
  bySite: Record<string, Value>,
  site: string | null,
): Value | undefined {
  return site !== null && Object.hasOwn(bySite, site) ? bySite[site] : undefined;
}

/** The site that a reader means by a host or a pasted address; `null` if it is neither. */
export function typedSite(typed: string): string | null {
  const site = siteOf(typed.includes('://') ? typed : `https://${typed}`);
  // Chromium escapes a space or a star in a host instead of refusing it.
  return site && !/[%*]/.test(site) ? site : null;
}
