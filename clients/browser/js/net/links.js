// Invite, personal and recovery links. A secret goes after the #, which no request carries.

import { shownKey } from "./keys.js";

const JOIN_CODE = /^[0-9A-HJKMNP-TV-Z]{8}$/;
const KEY_MARK = "&key=";

/** The join code in a code or link as someone typed or pasted it, or null. @param {string} typed */
export function joinCodeIn(typed) {
  const code = typed
    .slice(typed.indexOf("#") + 1)
    .split(KEY_MARK)[0]
    .replace(/%[0-9a-f]{2}/gi, "") // an address bar escapes a quote or bracket that came with the link
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toUpperCase()
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");
  return JOIN_CODE.test(code) ? code : null;
}

/** What a personal link gives as its key, unchecked. @param {string} link */
export const keyTextIn = (link) => link.split(KEY_MARK)[1]?.replace(/%[0-9a-f]{2}/gi, "") ?? "";

/** A recovery code looks like any other, so its link says what it is. @param {string} link */
export const isRecoveryLink = (link) => link.includes("?recovery#");

/** @param {string} joinCode */
export const inviteLink = (joinCode) => `${location.origin}${location.pathname}#${joinCode}`;

/** @param {string} joinCode @param {string} key */
export const personalLink = (joinCode, key) => inviteLink(joinCode) + KEY_MARK + shownKey(key);
