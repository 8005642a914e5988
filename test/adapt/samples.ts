import { compress } from '../../src/index'

export const SALES = compress(`<table><caption>2024年销售报表</caption>
  <thead>
    <tr><th rowspan=2>地区<th rowspan=2>产品<th colspan=2>销售额<th rowspan=2>占比
    <tr><th>2023年<th>2024年
  <tbody>
    <tr><td rowspan=2>华东<td>手机<td>235万元<td>五百万元<td>40%
    <tr><td>电脑<td>180万元<td>310.5万元<td>25%
    <tr><td>华北<td>手机<td><td>420万元<td>35%
    <tr><td colspan=2>合计<td>415万元<td>1,230.5万元<td>100%
</table>`)

export const SALES_RULES = {
  version: 1,
  columns: {
    地区: 'region',
    产品: 'product',
    '销售额 / 2023年': 'sales 2023',
    '销售额 / 2024年': 'sales 2024',
  },
  values: { 地区: { 华东: 'East China', 华北: 'North China' }, 产品: { 手机: 'phone', 电脑: 'computer' } },
  phrases: { 销售额: 'sales' },
  summaryRows: { 合计: 'omit' },
}

/** Returns a reply in the Hugging Face pipeline's format. Each of `positions` is `[row, column name]`. */
export function createModelReply({ table }, positions, extraFields = {}) {
  const cells = positions.map(([row, name]) => table[name][row])
  const prefix =
    extraFields.aggregator && extraFields.aggregator !== 'NONE' ? `${extraFields.aggregator} > ` : ''
  const coordinates = positions.map(([row, name]) => [row, Object.keys(table).indexOf(name)])
  return { answer: prefix + cells.join(', '), coordinates, cells, ...extraFields }
}

export const selectFirstCell = () => ({ answer: '', coordinates: [[0, 0]], confidence: 0.9 })
