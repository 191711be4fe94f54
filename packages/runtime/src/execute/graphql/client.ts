// The paging code of a typed client whose listings are connections.

import type { ClientPaging } from '@x-cli/wire'
import { createPaging as createWith } from '../pages/client.js'
import { walkPages } from './pages.js'

export const createPaging = (): ClientPaging =>
  createWith((endpoint, args, listing) => walkPages(endpoint, args, [], listing))
