format: 5
description: Whatever `armbuild run` is given
product: tree
package: []
