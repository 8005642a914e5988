// A generated table of orders, with three queries whose answers are computed from the records, not from the table.

const REGIONS = ['North', 'South', 'East', 'West', 'Central']
const PRODUCTS = ['Bolt', 'Gear', 'Valve', 'Pump', 'Sensor', 'Cable', 'Motor']
const DAY_MILLISECONDS = 86_400_000
/** Coprime, so that every order has a different amount. */
const AMOUNT_STEP = 7919
const AMOUNT_MODULUS = 1_000_003

const formatDollars = (cents: number): string =>
  `$${String(Math.floor(cents / 100)).replace(/(?=\d{3}$)\B/, ',')}.${String(cents % 100).padStart(2, '0')}`

export function createOrders(rowCount: number) {
  const orders = Array.from({ length: rowCount }, (_, index) => ({
    id: `A${index + 1}`,
    date: new Date(Date.UTC(2024, 0, 1) + ((index * 37) % 366) * DAY_MILLISECONDS).toISOString().slice(0, 10),
    region: REGIONS[index % REGIONS.length]!,
    product: PRODUCTS[index % PRODUCTS.length]!,
    cents: ((index + 1) * AMOUNT_STEP) % AMOUNT_MODULUS,
  }))
  const sumCents = (items: typeof orders) => items.reduce((total, { cents }) => total + cents, 0)
  const csv = [
    'Order,Date,Region,Product,Amount',
    ...orders.map(
      ({ id, date, region, product, cents }) =>
        `${id},${date},${region},${product},"${formatDollars(cents)}"`,
    ),
    `Total,,,,"${formatDollars(sumCents(orders))}"`,
  ].join('\n')
  const toRow = ({ id, cents }: (typeof orders)[number]) => `${id}|${formatDollars(cents)}`
  const columns = ['Order', 'Amount']
  const tasks = [
    {
      name: 'Filter',
      query: {
        where: [
          { column: 'Region', op: '=', value: 'East' },
          { column: 'Date', op: '>=', value: '2024-12-01' },
          { column: 'Amount', op: '>', value: 9950 },
        ],
        columns,
      },
      expectedRows: orders
        .filter(({ region, date, cents }) => region === 'East' && date >= '2024-12-01' && cents > 995_000)
        .map(toRow),
    },
    {
      name: 'Grouped sum',
      query: { groupBy: ['Region'], aggregate: [{ op: 'sum', column: 'Amount' }] },
      expectedRows: REGIONS.map(
        (name) => `${name}|${sumCents(orders.filter(({ region }) => region === name)) / 100}`,
      ),
    },
    {
      name: 'Top five',
      query: { orderBy: [{ column: 'Amount', direction: 'desc' }], columns, limit: 5 },
      expectedRows: orders
        .toSorted((a, b) => b.cents - a.cents)
        .slice(0, 5)
        .map(toRow),
    },
  ]
  return { csv, tasks }
}

/** Returns the data lines of the result of the tool `queryTable`. */
export const extractResultRows = (result: string): string[] =>
  result
    .split('\n---\n')[1]!
    .split('\n')
    .filter((line) => !line.startsWith('Note: '))
