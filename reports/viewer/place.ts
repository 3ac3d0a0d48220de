type Link = 'asset' | 'finding' | 'clip' | 'frame';
type Choice = 'camera' | 'show' | 'paint' | 'apart' | 'artboard' | 'play' | 'gesture' | 'inputs' | 'backdrop';

/** What the URL's fragment holds: what it links to, and how the reader has set the stage. */
export type Place = Partial<Record<Link | Choice, string>>;

export const readPlace = (): Place => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const linkTo = (place: Place) => `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;

/** Keeps the fragment true to what is shown, without adding to the history. */
export const notePlace = (change: Place) =>
  history.replaceState(history.state, '', linkTo({...readPlace(), ...change}));
