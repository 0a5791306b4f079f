// Who is to act, and on whom. It is this page's own, and no part of the fight.

export const selection = {
  actor: "",
  target: "",
  used: false, // for a move or a place on the map, so the next tap starts afresh

  // `acting` is whoever's action it is, whose target a tap changes.
  tap(name, acting) {
    if (name === this.actor) {
      this.set(this.target || this.used ? name : "", "");
    } else if (this.actor && (this.actor === acting || !(this.target || this.used))) {
      this.set(this.actor, name);
    } else {
      this.set(name, "");
    }
  },

  set(actor, target) {
    Object.assign(this, { actor, target: target === actor ? "" : target, used: false });
  },

  show() {
    for (const element of document.querySelectorAll("[data-fighter]")) {
      const name = element.dataset.fighter;
      const role = name === this.actor ? "actor" : name === this.target ? "target" : "";
      element.dataset.role = role;
      element.setAttribute("aria-pressed", Boolean(role));
    }
  },
};
