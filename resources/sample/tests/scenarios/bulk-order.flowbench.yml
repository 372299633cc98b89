flowbench: 1
name: A bulk order counts once the limit is raised
job: orders
task_params:
  clean: {max_quantity: 1000}
for_each_inputs:
  regions: [apac]
disable: [revenue]
expect:
  tasks:
    regions:
      iterations:
        - {output: 3454.50}
