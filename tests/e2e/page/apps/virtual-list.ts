// A list that keeps a few rows and writes other comments into them as it scrolls.
const ROW_HEIGHT = 80;
const ROWS = 6;

export function start(texts: string[]): void {
  const viewport = document.getElementById('root') as HTMLElement;
  viewport.style.cssText = `height:${4 * ROW_HEIGHT}px;overflow:auto;position:relative`;
  viewport.innerHTML = `<div style="height:${texts.length * ROW_HEIGHT}px"></div>`;
  const rows = Array.from({ length: ROWS }, () => {
    const row = viewport.appendChild(document.createElement('div'));
    row.innerHTML = '<div class="commtext">.</div>';
    return { row, text: row.firstChild?.firstChild as Text };
  });
  const fill = () => {
    const first = Math.floor(viewport.scrollTop / ROW_HEIGHT);
    rows.forEach(({ row, text }, offset) => {
      row.style.cssText = `position:absolute;top:${(first + offset) * ROW_HEIGHT}px`;
      text.data = texts[first + offset] ?? '';
    });
  };
  viewport.addEventListener('scroll', fill);
  fill();
}
