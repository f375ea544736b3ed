/** Limits of a browser that no feature test reveals. */

const agent = navigator.userAgent;

/** Safari, and every browser on an iPhone. */
export const isWebKit = /AppleWebKit/.test(agent) && !/Chrome\/|Android/.test(agent);

/** A page inside Instagram, Facebook and the like, where a download may do nothing and report nothing. */
export const isInApp =
  /Instagram|FBAN|FBAV|FB_IAB|musical_ly|; wv\)|(iPhone|iPad)(?!.*Safari\/)/.test(agent) &&
  !matchMedia("(display-mode: standalone)").matches;

export const isFramed = window.top !== window.self;
