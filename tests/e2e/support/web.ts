// The whole web as a test browser sees it: a loopback proxy that answers for every host itself,
// forwards nothing and records each request.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { join } from 'node:path';
import { lookup } from 'mrmime';
import { generate } from 'selfsigned';

export const STRICT_CSP = "default-src 'none'; require-trusted-types-for 'script'";

/** Browsers ask these hosts with or without an extension, whatever their settings. */
const BROWSERS_OWN_HOSTS = new Set([
  'accounts.google.com',
  'android.clients.google.com',
  'clients2.google.com',
  'content-autofill.googleapis.com',
  'firefox.settings.services.mozilla.com',
  'update.googleapis.com',
]);

export interface Resource {
  body: string | Uint8Array;
  /** HTML by default. */
  type?: string;
  csp?: string;
  headers?: Record<string, string>;
}

export class Web {
  /** Every address asked for so far, served or not, but for the browser's own chatter. */
  readonly requests: string[] = [];
  readonly #resources = new Map<string, Resource>();
  readonly #held = new Map<string, Promise<void>>();
  readonly #folders = new Map<string, string>();
  readonly #sockets = new Set<Socket>();
  readonly #proxy = http.createServer((request, response) => {
    void this.#answer(new URL(request.url ?? '', `http://${request.headers.host}`), response);
  });

  static async start(): Promise<Web> {
    const web = new Web();
    await web.#listen();
    return web;
  }

  get port(): number {
    return (this.#proxy.address() as AddressInfo).port;
  }

  serve(url: string, resource: string | Resource): void {
    const address = new URL(url);
    address.hash = '';
    this.#resources.set(address.href, typeof resource === 'string' ? { body: resource } : resource);
  }

  /** Leaves requests for `url` unanswered until the function that it gives is called. */
  hold(url: string): () => void {
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    this.#held.set(url, released);
    return release;
  }

  /** Acts as a static host for `folder` at `base`, which ends in a slash. */
  serveFolder(base: string, folder: string): void {
    this.#folders.set(base, folder);
  }

  close(): void {
    this.#proxy.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  async #listen(): Promise<void> {
    const { private: key, cert } = await generate(undefined, {
      keyType: 'ec',
      algorithm: 'sha256',
    });
    const secure = https.createServer({ key, cert }, (request, response) => {
      void this.#answer(new URL(`https://${request.headers.host}${request.url}`), response);
    });
    this.#proxy.on('connection', (socket) => {
      this.#sockets.add(socket);
      socket.on('error', () => socket.destroy()).on('close', () => this.#sockets.delete(socket));
    });
    this.#proxy.on('connect', (_request, socket) => {
      socket.write('HTTP/1.1 200 Connection established\r\n\r\n');
      secure.emit('connection', socket);
    });
    await once(this.#proxy.listen(0, '127.0.0.1'), 'listening');
  }

  async #answer(url: URL, response: http.ServerResponse): Promise<void> {
    if (!BROWSERS_OWN_HOSTS.has(url.host)) this.requests.push(url.href);
    await this.#held.get(url.href);
    const resource = this.#resources.get(url.href) ?? (await this.#readFile(url));
    if (!resource) {
      response.writeHead(404).end();
      return;
    }
    response.writeHead(200, {
      'content-type': resource.type ?? 'text/html; charset=utf-8',
      ...(resource.csp && { 'content-security-policy': resource.csp }),
      ...resource.headers,
    });
    response.end(resource.body);
  }

  async #readFile(url: URL): Promise<Resource | undefined> {
    const address = (url.origin + url.pathname).replace(/\/$/, '/index.html');
    for (const [base, folder] of this.#folders) {
      if (!address.startsWith(base)) continue;
      const path = join(folder, address.slice(base.length));
      const body = await readFile(path).catch(() => undefined);
      if (body) return { body, type: lookup(path) ?? 'application/octet-stream' };
    }
    return undefined;
  }
}
