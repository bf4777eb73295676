import { judge } from './job.js';

self.onmessage = async ({ data }) => postMessage(await judge(data));
