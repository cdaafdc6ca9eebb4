import { joinTopics } from '../catalogue.ts';

export default joinTopics(import.meta.glob('../de/*.late.json', { eager: true, import: 'default' }));
