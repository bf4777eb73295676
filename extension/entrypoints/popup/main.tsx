import { type Browser, browser } from 'wxt/browser';
import { localised } from '../../../ui/language.ts';
import { Brand, showPage } from '../../../ui/page.tsx';
import { Problem } from '../../../ui/problem.tsx';
import { frameCaller } from '../../protocol.ts';
import { ask } from '../../screen-protocol.ts';
import { AccessNotice, PrivateWindowNotice } from '../../screens/notices.tsx';
import { type Profile, useProfile } from '../../screens/profile.ts';
import { ProfileDial } from '../../screens/profile-dial.tsx';
import { forSite, siteOf } from '../../sites.ts';
import { tally } from '../../tally.ts';
import { Hidden } from './hidden-list.tsx';
import { PageStatus } from './page-status.tsx';
import { useTab } from './use-tab.ts';
import './popup.css';

const words = localised({
  en: {
    settings: 'Settings',
    filterOn: 'Filter on',
    point: 'Missed the comments? Point at one',
    calibrate: 'Tune it to you in a minute',
  },
  de: {
    settings: 'Einstellungen',
    filterOn: 'Filtern auf',
    point: 'Kommentare übersehen? Zeig auf einen',
    calibrate: 'In einer Minute an dich anpassen',
  },
});

function Popup({ activeTab }: { activeTab: Browser.tabs.Tab }) {
  const { profile, error } = useProfile();
  const tab = useTab(activeTab);
  const { hidden, leftAlone } = tally(tab.frames);
  const site = siteOf(tab.url);
  const choice = profile && forSite(profile.settings.sites, site);
  const filtering = choice === 'enabled' || (choice !== 'paused' && !leftAlone);
  const point = async () => {
    await frameCaller(tab.id)('startPointing');
    window.close();
  };
  return (
    <main class="popup stack">
      <div class="row spread">
        <h1>
          <Brand />
        </h1>
        <button type="button" class="link small" onClick={() => browser.runtime.openOptionsPage()}>
          {words.settings}
        </button>
      </div>
      <AccessNotice />
      <Problem error={error} />
      <div class="card stack tight">
        <div class="stack tight" role="status">
          <PageStatus tab={tab} onTheWeb={site !== null} paused={choice === 'paused'} />
        </div>
        {profile && hidden > 0 && <Hidden tab={tab} change={profile.change} />}
      </div>
      {profile && <ProfileDial profile={profile} />}
      {profile && site && (
        <SiteSwitch profile={profile} site={site} on={filtering} leftAlone={leftAlone} />
      )}
      <PrivateWindowNotice />
      {profile && site && filtering && !tab.silent && (
        <button type="button" class="link small" name="point" onClick={() => profile.change(point)}>
          {words.point}
        </button>
      )}
      {profile?.answers === 0 && (
        <a class="button primary" href="welcome.html" target="_blank" rel="noopener">
          {words.calibrate}
        </a>
      )}
    </main>
  );
}

interface SiteSwitchProps {
  profile: Profile;
  site: string;
  on: boolean;
  leftAlone: boolean | undefined;
}

function SiteSwitch({ profile, site, on, leftAlone }: SiteSwitchProps) {
  const resumed = leftAlone ? 'enabled' : null;
  const toggle = () =>
    profile.change(() => ask('configure', { sites: { [site]: on ? 'paused' : resumed } }));
  return (
    <button type="button" class="switch" role="switch" aria-checked={on} onClick={toggle}>
      <span>
        {words.filterOn} <strong>{site}</strong>
      </span>
    </button>
  );
}

const [activeTab] = await browser.tabs.query({ active: true, currentWindow: true });
if (activeTab) showPage('Softpedal', <Popup activeTab={activeTab} />);
