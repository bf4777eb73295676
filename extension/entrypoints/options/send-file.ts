import { readBytes } from '../../../ui/files.tsx';
import type { SentFile } from '../../screen-protocol.ts';

/** As Base64 this still fits the 64 MiB of one message in Chromium. */
const FILE_BYTES = 47 * 2 ** 20;

export async function sentFile(file: File): Promise<SentFile> {
  return { name: file.name, base64: (await readBytes(file, FILE_BYTES)).toBase64() };
}
