import type { FastifyInstance } from 'fastify'

interface Book {
  id: number
  title: string
  author: string
}

const fields = { title: { type: 'string', minLength: 1 }, author: { type: 'string' } }
const newBook = { type: 'object', required: ['title', 'author'], properties: fields }
const book = { type: 'object', properties: { id: { type: 'integer' }, ...fields } }

export async function bookRoutes(app: FastifyInstance): Promise<void> {
  const books: Book[] = []

  app.get<{ Querystring: { author?: string } }>('/books', {
    schema: {
      operationId: 'listBooks',
      summary: 'List the books',
      querystring: { type: 'object', properties: { author: { type: 'string', description: 'Only by this author' } } },
      response: { 200: { type: 'array', items: book } },
    },
    handler: async ({ query }) => books.filter(({ author }) => !query.author || author === query.author),
  })

  app.post<{ Body: Omit<Book, 'id'> }>('/books', {
    schema: { operationId: 'addBook', summary: 'Add a book', body: newBook, response: { 201: book } },
    handler: async ({ body }, reply) => {
      books.push({ ...body, id: books.length + 1 })
      return reply.code(201).send(books.at(-1))
    },
  })
}
