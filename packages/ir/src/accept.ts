/**
 * Django REST framework negotiates with its JSON renderer before a view sends its file, and answers 406 to `text/csv`
 * alone. A wildcard would do too, but Rails takes that for a browser's. Servers of events compare the whole header.
 */
export const withJsonFallback = (accept: string): string =>
  /json|\*\/\*|event-stream/i.test(accept) ? accept : `${accept}, application/json;q=0.1`
