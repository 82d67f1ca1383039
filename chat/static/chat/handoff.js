export class Handoff {
  constructor(conversation, storage) {}

  show(me) {}
}
