import type {Host} from '../parts';

/** Each call gives up what the last one's host was used for, as when another clip is chosen. */
export function renewable(host: Host): () => Host {
  let current = new AbortController();
  host.signal.addEventListener('abort', () => current.abort());
  return () => {
    current.abort();
    current = new AbortController();
    return {...host, signal: current.signal};
  };
}
