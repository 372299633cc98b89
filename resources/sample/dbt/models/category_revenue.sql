{{ config(materialized='view') }}

select category, sum(revenue) as revenue
from {{ ref('product_revenue') }}
group by category
