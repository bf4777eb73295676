import { browser } from 'wxt/browser';
import { localised } from '../../../ui/language.ts';
import { useLive } from '../../../ui/live.ts';

const words = localised({
  en: { unset: 'No keys set', change: 'Change the keys' },
  de: { unset: 'Keine Tasten belegt', change: 'Tasten ändern' },
});

function openShortcutSettings(): Promise<unknown> {
  const firefox = browser.commands as { openShortcutSettings?(): Promise<void> };
  return (
    firefox.openShortcutSettings?.() ??
    browser.tabs.create({ url: 'chrome://extensions/shortcuts' })
  );
}

export function Shortcuts() {
  const { value: commands = [] } = useLive(() => browser.commands.getAll());
  const ours = commands.filter(({ name }) => !name?.startsWith('_'));
  return (
    <>
      <ul class="rows">
        {ours.map(({ name, description, shortcut }) => (
          <li key={name} class="entry">
            <span>{description}</span>
            {shortcut ? <kbd>{shortcut}</kbd> : <span class="soft small">{words.unset}</span>}
          </li>
        ))}
      </ul>
      <div>
        <button type="button" class="button" onClick={openShortcutSettings}>
          {words.change}
        </button>
      </div>
    </>
  );
}
