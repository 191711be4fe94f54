import { expect, test } from 'vitest'
import { levelsAfter, spells, splitLevels } from './spelling.js'

test.each([
  ['TENANT_ID', true, true],
  ['X-Tenant-Id', true, true],
  ['tenant.id', true, true],
  ['tenantId[0]', true, true],
  ['tenant_id__in', true, true],
  ['filter[tenantId]', false, true],
  ['filter.tenant.id', false, true],
  ['/owner/tenant-id', false, true],
  ['tenant_ids', false, true],
  ['q[tenant_id_not_eq]', false, true],
  ['subtenantId', false, false],
  ['tenant', false, false],
  ['tenantIdentity', false, false],
])('%s begins with tenantId: %s, and mentions it: %s', (key, begins, isMentioned) => {
  expect([spells(key, 'tenantid'), levelsAfter(splitLevels(key), 'tenantid') !== undefined]).toEqual([
    begins,
    isMentioned,
  ])
})
