select product, category, sum(revenue) as revenue
from {{ source('history', 'daily_sales') }}
left join {{ ref('products') }} using (product)
group by product, category
