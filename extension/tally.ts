import type { FrameReport } from './protocol.ts';

/** The counts of a whole tab, from the latest report of each of its frames. */
export function tally(frames: ReadonlyMap<number, FrameReport>): FrameReport {
  const reports = [...frames.values()];
  const sum = (count: 'found' | 'hidden' | 'unsupported') =>
    reports.reduce((total, report) => total + report[count], 0);
  return {
    found: sum('found'),
    hidden: sum('hidden'),
    unsupported: sum('unsupported'),
    trouble: reports.find((report) => report.trouble)?.trouble,
    leftAlone: frames.get(0)?.leftAlone,
  };
}
