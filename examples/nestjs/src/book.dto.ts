export class NewBook {
  /** As printed on the cover */
  title!: string
  author!: string
}

export class Book extends NewBook {
  id!: number
}
