// The paging code of a typed client whose listings are connections.

import type { ClientPaging } from '@x-cli/wire'
import { createPaging as createWith } from '../pages/client.js'
import { readNodes, walkPages } from './pages.js'

export const createPaging = (): ClientPaging =>
  createWith({
    walk: (endpoint, args, listing) => walkPages(endpoint, args, [], listing),
    readItems: readNodes,
  })
