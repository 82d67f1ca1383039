export class History {
  constructor(conversation) {}

  show(me) {}
}
