// @ts-check
/** An invitation that was revoked or used says so before anyone types a name. */

import { all, byId } from "./dom.js";

const invitation = encodeURIComponent(location.hash.slice(1));
if (invitation && byId("void")) {
  const answer = await fetch(location.pathname, { headers: { invitation } }).catch(() => {});
  if (answer?.status === 403) {
    for (const part of all("[data-with-secret], #only-watching")) part.hidden = true;
    for (const part of all("[data-without-secret], #void")) part.hidden = false;
  }
}
