import { createButton, createWidget, type MessageName, message } from './widget.ts';

const READING_TIME_MS = 8000;

export interface NoticeOptions {
  /** Makes it a question, which stays until it is answered. */
  confirm?: () => void;
  cancel?: () => void;
  /** It stays until this aborts. */
  signal?: AbortSignal;
}

let closeCurrent: (() => void) | undefined;

/** Shows one sentence at the foot of the frame, in place of the one before. */
export function showNotice(name: MessageName, { confirm, cancel, signal }: NoticeOptions = {}) {
  closeCurrent?.();
  const { host, box } = createWidget('notice');
  const close = () => host.remove();
  const button = (label: MessageName, action?: () => void) =>
    createButton(label, () => {
      close();
      action?.();
    });
  closeCurrent = close;
  box.role = 'alert';
  box.append(message(name));
  if (confirm) box.append(button('storeIt', confirm));
  if (confirm || cancel) box.append(button('cancelAction', cancel));
  else setTimeout(close, READING_TIME_MS);
  signal?.addEventListener('abort', close);
  document.documentElement.append(host);
  if (confirm) box.querySelector('button')?.focus();
}
