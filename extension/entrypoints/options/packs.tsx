import { useState } from 'preact/hooks';
import { FileButton } from '../../../ui/files.tsx';
import { languageName, localised } from '../../../ui/language.ts';
import { useAttempt, useLive } from '../../../ui/live.ts';
import { Problem } from '../../../ui/problem.tsx';
import { ask } from '../../screen-protocol.ts';
import type { Profile } from '../../screens/profile.ts';
import { sentFile } from './send-file.ts';

const words = localised({
  en: {
    builtIn: 'Built in',
    broken: 'It cannot be loaded.',
    licence: 'Licence',
    credits: 'Credits',
    add: 'Load a pack…',
    remove: 'Remove',
  },
  de: {
    builtIn: 'Mitgeliefert',
    broken: 'Es lässt sich nicht laden.',
    licence: 'Lizenz',
    credits: 'Quellen',
    add: 'Paket laden …',
    remove: 'Entfernen',
  },
});

export function Packs({ profile }: { profile: Profile }) {
  const { value: packs = [] } = useLive(() => ask('packs'));
  const [attempt, error] = useAttempt();
  const [fileName, setFileName] = useState<string>();
  const add = (file: File) => {
    setFileName(file.name);
    return attempt(async () => ask('addPack', await sentFile(file)));
  };
  return (
    <>
      <ul class="rows">
        {packs.map(({ language, file, info }) => (
          <li key={language} class="entry" data-language={language}>
            <div>
              <p class="row">
                <strong>{languageName(language)}</strong>
                <span class={file ? 'tag' : 'tag plain'}>{file ?? words.builtIn}</span>
              </p>
              {info ? (
                <details class="soft small verbatim">
                  <summary>
                    {words.licence}: {info.licence} · {words.credits}
                  </summary>
                  {info.credit}
                </details>
              ) : (
                <p class="notice danger">{words.broken}</p>
              )}
            </div>
            {file && (
              <button
                type="button"
                class="link small"
                name="remove"
                onClick={() => profile.change(() => ask('removePack', language))}
              >
                {words.remove}
              </button>
            )}
          </li>
        ))}
      </ul>
      <div>
        <FileButton name="pack" onFile={add}>
          {words.add}
        </FileButton>
      </div>
      <Problem error={error} file={fileName} />
    </>
  );
}
