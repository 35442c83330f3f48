/** `early.js` gives these to the page's other scripts. */
declare function renew(task: unknown): Promise<void>;
declare function failToStart(error: unknown): Promise<void>;
