// What the browser's own settings mean for the reader.
import { browser } from 'wxt/browser';
import { localised } from '../../ui/language.ts';
import { announceChange, useLive } from '../../ui/live.ts';

const words = localised({
  en: {
    noAccess: 'The browser does not let Softpedal read every site, so comments may go unfiltered.',
    grant: 'Allow on all sites',
    privateWindow:
      'This is a private window. Nothing is kept from it, except comments that you mark and ' +
      'settings that you change.',
  },
  de: {
    noAccess:
      'Der Browser lässt Softpedal nicht auf alle Websites, daher bleiben Kommentare womöglich ungefiltert.',
    grant: 'Auf allen Websites erlauben',
    privateWindow:
      'Dies ist ein privates Fenster. Gespeichert werden nur Kommentare, die du markierst, und ' +
      'Einstellungen, die du änderst.',
  },
});

const ALL_SITES = { origins: browser.runtime.getManifest().host_permissions };

browser.permissions.onAdded.addListener(announceChange);
browser.permissions.onRemoved.addListener(announceChange);

export function AccessNotice() {
  const { value: granted } = useLive(() => browser.permissions.contains(ALL_SITES));
  if (granted !== false) return null;
  return (
    <div class="notice warm" role="alert" id="access">
      {words.noAccess}
      <button type="button" class="button" onClick={() => browser.permissions.request(ALL_SITES)}>
        {words.grant}
      </button>
    </div>
  );
}

export function PrivateWindowNotice() {
  const { value: tabs } = useLive(() => browser.tabs.query({ active: true, currentWindow: true }));
  if (!tabs?.[0]?.incognito) return null;
  return (
    <p class="notice" id="private">
      {words.privateWindow}
    </p>
  );
}
