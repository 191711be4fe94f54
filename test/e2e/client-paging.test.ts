// The runtime's paging tests once more, with each walk made by a generated client.
import { door } from '../support/listing.js'

door.isClient = true
await import('../runtime/paging.test.js')
await import('../runtime/paging-evidence.test.js')
await import('../runtime/paging-ahead.test.js')
