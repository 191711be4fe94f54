import { Body, Controller, Get, Post, Query } from '@nestjs/common'
import { Book, NewBook } from './book.dto'
import { BooksService } from './books.service'

@Controller('books')
export class BooksController {
  constructor(private readonly shelf: BooksService) {}

  /** List the books */
  @Get()
  findAll(@Query('author') author?: string): Book[] {
    return this.shelf.books.filter((book) => !author || book.author === author)
  }

  /** Add a book */
  @Post()
  create(@Body() book: NewBook): Book {
    return this.shelf.add(book)
  }
}
