/** What the URL's fragment links to. */
export type Place = Partial<Record<'asset' | 'finding' | 'clip' | 'frame', string>>;

export const readPlace = (): Place => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const linkTo = (place: Place) => `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;

/** Keeps the fragment true to what is shown, without adding to the history. */
export const notePlace = (change: Place) => history.replaceState(null, '', linkTo({...readPlace(), ...change}));
