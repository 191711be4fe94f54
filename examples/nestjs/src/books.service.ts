import { Injectable } from '@nestjs/common'
import type { Book, NewBook } from './book.dto'

@Injectable()
export class BooksService {
  readonly books: Book[] = []

  constructor() {
    // A real service would connect to its database here. Making the document never gets this far.
    console.log('The shelf is open.')
  }

  add({ title, author }: NewBook): Book {
    const book = { id: this.books.length + 1, title, author }
    this.books.push(book)
    return book
  }
}
