// uPlot reads the browser's language as it loads, and throws on one that is no valid tag, as WebKit's is in the C
// locale. The page is in English, and so are its numbers.
Object.defineProperty(navigator, 'language', {value: 'en'});
