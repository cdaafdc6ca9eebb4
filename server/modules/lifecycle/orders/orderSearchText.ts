import { order } from '../../../../domain/entities/order.ts';
import { searchText } from '../../../../domain/text/search.ts';
import type { Row } from '../../../db/expressions.ts';

export const orderSearchText = (fields: Row): string => searchText(order.search.map((name) => fields[name]));
