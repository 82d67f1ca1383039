// The invitation to a unit check or the survey, which open in a tab of their own.

import { byId } from "./interface.js";

export class Invitation {
  #dismissed; // until the next visit; the page itself lets a student decline for good

  constructor(conversation) {
    byId("dismiss-invitation").onclick = () => {
      this.#dismissed = byId("invitation-text").textContent;
      byId("invitation").hidden = true;
      conversation.composer.focus();
    };
  }

  show({ invitation }) {
    byId("invitation").hidden = !invitation || invitation.text === this.#dismissed;
    if (!invitation) return;
    byId("invitation-text").textContent = invitation.text;
    Object.assign(byId("accept-invitation"), { href: invitation.url, textContent: invitation.action });
  }
}
